from rulewright.games.burning_empires.play.chapter import Chapter


class Rules(Chapter):
    title = "Artha"


CHAPTER = Rules()
