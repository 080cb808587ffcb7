@cython.final
cdef class CardArrays:
    cdef Card cards[MAX_CARDS]
    cdef AbilityList ability_lists[MAX_ABILITY_LISTS]
    cdef Ability abilities[MAX_ABILITIES]
    cdef Effect effects[MAX_ROWS]
    cdef Test tests[MAX_ROWS]
    cdef Count counts[MAX_ROWS]
    cdef int columns[MAX_COLUMNS]
    cdef readonly list of_kind
    cdef int[KINDS] kind_starts, kind_sizes
    cdef unsigned char[MAX_ABILITIES] gives_only_choices, has_sure_option
    cdef int column_count, starting_coins
    cdef int ability_count, first_permanent, bottom_row, all_spaces
    cdef int tech_at[SPACE_HASH]
    cdef bint is_all_decisions(self, int index) noexcept
    cdef bint offers_sure_option(self, int index) noexcept
    cdef inline int first_tech_in(self, unsigned int spaces) noexcept nogil
