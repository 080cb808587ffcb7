ctypedef struct Card:
    int kind, ability_list, second_list, workers, price, perils, row, spaces, unlocks

ctypedef struct AbilityList:
    short card, first_slot, slots_end, first_trigger, triggers_end, moments
    short shields, research_discount, build_discount, immunities, opens, each_turn

ctypedef struct Ability:
    int move
    short ability_list, bit, moment, workers, price, price_in_points, takes, waives_price, any_order
    short gain_coins, gain_points, gain_workers, tribute, plunder, per, every
    short once, condition, condition_count, condition_number, kinds, on_card
