from rulewright.engine.rulings import Ruling

FABRICATION = Ruling(
    "fabrication",
    "May one device be fabricated over several scenes?",
    "p. 396",
    {"one-test": "No, the limit is on the device", "scenes": "Yes, the limit is on each scene"},
)
OBSTACLE_CAPS = Ruling(
    "obstacle-caps",
    "Which Obstacle devices does the tech index limit?",
    "pp. 387, 396",
    {"penalties": "Those that add to an obstacle", "all": "Those that force a test too"},
)

RULINGS = (FABRICATION, OBSTACLE_CAPS)
