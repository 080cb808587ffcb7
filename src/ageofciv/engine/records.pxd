ctypedef struct Card:
    int kind, panel, second_panel, workers, price, perils, row, spaces, unlocks

ctypedef struct Panel:
    short card, first_slot, slots_end, first_trigger, triggers_end, moments
    short shields, research_discount, build_discount, immunities, opens, each_turn

ctypedef struct Ability:
    int move
    short panel, bit, moment, workers, price, price_in_points, takes, is_free, any_order
    short gain_coins, gain_points, gain_workers, tribute, plunder, per, every
    short once, condition, condition_count, condition_number, kinds, on_card
