"""The numbers of the rules and the engine's codes. The build turns each into a C literal."""

from typing import Final

COMPILED: Final = False  # the build makes it True

# Raise this when a rule changes, and keep the old behaviour for records of the old version.
RULES_VERSION: Final = 1

# The rules
ROUNDS: Final = 6  # S1
MIN_PLAYERS: Final = 2  # S1
MAX_PLAYERS: Final = 4  # S1
EXTRA_WONDERS: Final = 3  # S2
MARKET_SIZE: Final = 5  # S3
ACTION_CARDS: Final = 8  # S4
TILE_WIDTH: Final = 3  # S4
STARTING_COINS: Final = 3  # S5
MAX_CIVS: Final = 3  # T4
MAX_WORKERS: Final = 4  # T5
REST_COINS: Final = 2  # T10
REST_WORKERS: Final = 1  # T10
EVENTS: Final = 3  # W1
FIRST_EVENT_ROUND: Final = 4  # W1
EXTRA_INNOVATIONS: Final = 1  # I1
INNOVATION_PRICE: Final = 1  # I2
MAX_AMOUNT: Final = 9999  # of coins or points

# The bounds of a pack, and the array sizes that follow from them
MAX_SECTION: Final = 255
MAX_LIST: Final = 8
MAX_COLUMNS: Final = 8
TECH_ROWS: Final = 3
MAX_TECHS: Final = MAX_COLUMNS * TECH_ROWS
MAX_CARDS: Final = 1 + TILE_WIDTH + MAX_TECHS + 5 * MAX_SECTION
MAX_ABILITY_LISTS: Final = MAX_CARDS + 2 * MAX_SECTION
MAX_ABILITIES: Final = MAX_ABILITY_LISTS * MAX_LIST
MAX_WONDERS: Final = MAX_PLAYERS + EXTRA_WONDERS
MAX_INNOVATIONS: Final = MAX_PLAYERS + EXTRA_INNOVATIONS
PLAYER_PAIRS: Final = MAX_PLAYERS * MAX_PLAYERS
MAX_DRAWS: Final = MAX_PLAYERS * MAX_CIVS
MAX_HELD: Final = 1 + MAX_CIVS + MAX_TECHS + MAX_WONDERS + 1
ALL_HELD: Final = MAX_PLAYERS * MAX_HELD
MAX_SLOTS: Final = (TILE_WIDTH + ACTION_CARDS + MAX_HELD) * MAX_LIST
MAX_MOVES: Final = MAX_SLOTS * MAX_TECHS + MAX_INNOVATIONS + 2

NO_CARD: Final = 0
NO_SLOT: Final = -1

# Kinds of card
PERMANENT: Final = 1
ACTION: Final = 2
CIV: Final = 3
WONDER: Final = 4
TECH: Final = 5
EVENT: Final = 6
INNOVATION: Final = 7

# Phases
DAWN: Final = 0
ACTIONS: Final = 1
CHOOSING: Final = 2  # inside step 4, with an exchange on offer
OVER: Final = 3

# Kinds of move
RISE: Final = 0
ANNEX: Final = 1
PASS: Final = 2
PLACE: Final = 3
BUY: Final = 4
REST: Final = 5
END: Final = 6
CHOOSE: Final = 7  # with no card, it declines

# Moments, as bits
ON_GAINED: Final = 1
ON_DECLINE: Final = 2
ON_REST: Final = 4
ON_RESEARCH: Final = 8
ON_BUILD: Final = 16
ON_TURN_END: Final = 32
ON_WAR_WON: Final = 64
ON_WAR_LOST: Final = 128
ON_GAME_END: Final = 256
ON_ANNEX: Final = 512
ON_PASS: Final = 1024
ON_PLACE: Final = 2048
ON_RED_SLOT: Final = 4096  # not a trigger: the ability makes the slot count as white
ON_CHOICE: Final = 8192  # not a trigger: the ability is an exchange

# What `per` and conditions count
FLAT: Final = 0
PER_SHIELD: Final = 1
PER_TECH: Final = 2
PER_WONDER: Final = 3
PER_CIV: Final = 4
PER_WORKER: Final = 5
PER_COIN: Final = 6
PER_POINT: Final = 7
PER_ROUND: Final = 8
PER_WEAKER_RIVAL: Final = 9

# Conditions
ALWAYS: Final = 0
MOST: Final = 1
FEWEST: Final = 2
AT_LEAST: Final = 3
AT_MOST: Final = 4
EXACTLY: Final = 5

# Kinds of slot, as bits
WHITE_SLOT: Final = 1
RED_SLOT: Final = 2
PERMANENT_SLOT: Final = 4
ACTION_SLOT: Final = 8
CIV_SLOT: Final = 16
TECH_SLOT: Final = 32

# Action cards outside the tile that an ability opens, as bits
PAST_CARDS: Final = 1
NEXT_CARD: Final = 2
LATER_CARDS: Final = 4

# Perils, as bits
WAR: Final = 1
PLAGUE: Final = 2

# How a player compares with the rest, as in a war
DEFEAT: Final = -1
NEITHER: Final = 0
VICTORY: Final = 1

# Why a move is refused
LEGAL: Final = 0
GAME_IS_OVER: Final = 1
DAWN_COMES_FIRST: Final = 2
DAWN_IS_OVER: Final = 3
MUST_RISE: Final = 4
TOO_MANY_CIVS: Final = 5
NOT_IN_MARKET: Final = 6
NO_SUCH_SLOT: Final = 7
NOT_UNDER_TILE: Final = 8
MAIN_IS_COVERED: Final = 9
NOT_HELD: Final = 10
OCCUPIED: Final = 11
TOO_FEW_WORKERS: Final = 12
TOO_FEW_COINS: Final = 13
TAKES_NO_TARGET: Final = 14
NEEDS_TECH: Final = 15
NEEDS_WONDER: Final = 16
ALREADY_RESEARCHED: Final = 17
NO_ARROW: Final = 18
NOT_ON_OFFER: Final = 19
ALREADY_PLACED: Final = 20
ALREADY_BOUGHT: Final = 21
COLUMN_HAS_CUBE: Final = 22
CONDITION_UNMET: Final = 23
ALREADY_USED: Final = 24
TOO_FEW_POINTS: Final = 25
CHOICE_COMES_FIRST: Final = 26
NOTHING_TO_CHOOSE: Final = 27
NO_SUCH_EXCHANGE: Final = 28
ALREADY_EXCHANGED: Final = 29

# Log events. The comment says what the log event's subject is.
ROSE: Final = 0  # card
ANNEXED: Final = 1  # card
PASSED: Final = 2
DECLINED: Final = 3  # card
TOOK_BONUS: Final = 4  # card
NEW_WORKERS: Final = 5  # card
LAID_BONUS: Final = 6
REVEALED: Final = 7  # card
PLACED: Final = 8  # ability
GAINED: Final = 9  # ability
CLAMPED: Final = 10
RESEARCHED: Final = 11  # card
BUILT: Final = 12  # card
BOUGHT: Final = 13  # card
RESTED: Final = 14
LOST_RED: Final = 15
ENDED_TURN: Final = 16
ROUND_BEGAN: Final = 17  # round
WAR_BEGAN: Final = 18  # card
WON_WAR: Final = 19
LOST_WAR: Final = 20
PLAGUE_BEGAN: Final = 21  # card
LOST_WORKER: Final = 22  # peril
WAS_IMMUNE: Final = 23  # peril
EVENT_BEGAN: Final = 24  # card
FINAL_SCORING: Final = 25
DEMANDED: Final = 26  # ability
TOOK_COINS: Final = 27  # the seat that gave them
GAVE_COINS: Final = 28  # the seat that took them
SPARED: Final = 29  # ability
EXCHANGED: Final = 30  # ability
MADE_NO_EXCHANGE: Final = 31
