"""Each game's everyday skid, hit and ram, for benchmarks and for checking odds."""

from dataclasses import dataclass

from rules.exp.sheet import SYSTEMS

ACTIONS = ("skid", "vehicle-hit", "ram")
_NEW_PARTS = " ".join(f"{system}=100" for system in SYSTEMS)  # a destroyed one cannot be repaired


@dataclass(frozen=True)
class Usual:
    ruleset: str
    template: str
    lead: str
    tail: str
    maneuver: str
    damage: str

    def options(self, action):
        return {
            "skid": {"vehicle": "Lead"} | ({"maneuver": self.maneuver} if self.maneuver else {}),
            "vehicle-hit": {"target": "Lead", "attacker": "Tail", "damage": self.damage},
            "ram": {"vehicle": "Tail", "target": "Lead"},
        }[action]


USUAL = [
    Usual(
        "2300ad",
        "Family Car",
        "speed=100 crew=2 skill=2",
        "speed=300 crew=2 skill=6 attack=3",
        "routine",
        "4",
    ),
    *(
        Usual(
            edition,
            "Sedan",
            f"speed=15 crew=2 {_NEW_PARTS}",
            f"speed=45 crew=2 attack=600 {_NEW_PARTS}",
            "turn 90",
            "3d10",
        )
        for edition in ("exp", "exp-classic")
    ),
    Usual("hero", "Car", "speed=10", "speed=30 ocv=6", "", "8d6"),
    Usual("chaos", "Car", "speed=60", "speed=80 attack=6 quality=3", "sharp turn", "2d6"),
]
