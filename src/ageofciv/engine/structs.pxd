ctypedef struct Card:
    int kind, ability_list, second_list, workers, price, perils, row, spaces, unlocks, region

ctypedef struct AbilityList:
    int moments, watches
    short card, first_slot, slots_end, first_trigger, triggers_end
    short statics, shields, research_discount, build_discount, immunities, opens, each_turn

ctypedef struct Ability:
    int move, moment
    short ability_list, bit, workers, price, price_in_points, price_in_tokens
    short takes, waives_price, any_order, gain_coins, gain_points, gain_workers, tribute, plunder
    short first_effect, effects, worth, per, every, up_to
    short once, is_optional, first_test, tests, watches, kinds, on_card

ctypedef struct Effect:
    short operation, amount, points, workers, detail

ctypedef struct Test:
    short kind, tally, number

ctypedef struct Count:
    int things, whose, region, spaces
