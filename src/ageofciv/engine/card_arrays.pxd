@cython.final
cdef class CardArrays:
    cdef Card cards[MAX_CARDS]
    cdef AbilityList ability_lists[MAX_ABILITY_LISTS]
    cdef Ability abilities[MAX_ABILITIES]
    cdef readonly list of_kind
    cdef int ability_count, first_permanent, bottom_row, all_spaces
    cdef int tech_at[SPACE_HASH]
    cdef inline int first_tech_in(self, unsigned int spaces) noexcept
