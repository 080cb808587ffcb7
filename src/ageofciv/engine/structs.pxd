ctypedef struct Card:
    int kind, ability_list, second_list, workers, price, perils, row, spaces, unlocks, region

ctypedef struct AbilityList:
    int timings, watches
    short card, first_slot, slots_end, first_trigger, triggers_end
    short statics, shields, research_discount, build_discount, immunities, opens, each_turn

ctypedef struct Ability:  # 64 bytes, which is quick to index and to copy
    int move, timing, watches
    short ability_list, bit, workers, price, price_in_points, price_in_tokens
    short takes, waives_price, any_order, gain_coins, gain_points, gain_workers, tribute, plunder
    short first_effect, effects, per, every, up_to
    short first_test, tests, kinds, on_card, once, is_optional

ctypedef struct Effect:
    short operation, amount, points, workers, detail

ctypedef struct Test:
    short kind, tally, number

ctypedef struct Count:
    int things, whose, region, spaces
