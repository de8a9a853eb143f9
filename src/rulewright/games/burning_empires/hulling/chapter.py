from rulewright.games.burning_empires.play.chapter import Chapter


class Rules(Chapter):
    title = "Vaylen and their hosts"


CHAPTER = Rules()
