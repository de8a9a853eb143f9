from rulewright.web.game_screens import GameScreens

OWN = GameScreens()
