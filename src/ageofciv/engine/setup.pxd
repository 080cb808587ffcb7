cpdef list shuffle_deal(
    CardTables tables, int players, bint world_change, bint innovation, Chance chance
)
@cython.locals(civs=list, actions=list, wonders=list, events=list, innovations=list)
cpdef State new_game(CardTables tables, int players, bint bonus_every_round, list deal)
