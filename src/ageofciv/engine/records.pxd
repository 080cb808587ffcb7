ctypedef struct Card:
    int kind, panel, second_panel, workers, price, perils, row, spaces, unlocks

ctypedef struct Panel:
    short card, first_slot, slots_end, first_trigger, triggers_end, moments
    short shields, research_discount, build_discount, immunities

ctypedef struct Ability:
    int move
    short panel, moment, is_red, workers, price, takes
    short gain_coins, gain_points, gain_workers, per, every
