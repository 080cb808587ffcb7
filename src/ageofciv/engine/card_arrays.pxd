cdef inline int static_trait(int operation) noexcept nogil

@cython.final
cdef class CardArrays:
    cdef Card cards[MAX_CARDS]
    cdef AbilityList ability_lists[MAX_ABILITY_LISTS]
    cdef Ability abilities[MAX_ABILITIES + 1]
    cdef Effect effects[MAX_ROWS]
    cdef Test tests[MAX_ROWS]
    cdef Count counts[MAX_ROWS]
    cdef int columns[MAX_COLUMNS]
    cdef readonly list of_kind
    cdef int[KINDS] kind_starts, kind_sizes
    cdef int cheapest_wonder
    cdef Bits traits[MAX_ABILITY_LISTS]
    cdef unsigned char having[LIST_TRAITS]
    cdef unsigned char[MAX_ABILITIES + 1] gives_only_choices, has_sure_option, is_plain
    cdef int column_count, starting_coins
    cdef int ability_count, closed_slot, first_permanent, permanent_slot_count, bottom_row, all_spaces
    cdef short permanent_slots[MAX_PERMANENT_SLOTS]
    cdef int techs_for[MAX_PRICE + 1]
    @cython.locals(tech=Card)
    cdef void index_cards(self, int count)
    cdef void index_abilities(self, int lists)
    cdef bint is_unconditional(self, int index) noexcept
    cdef void find_traits(self, int number) noexcept
    cdef void add_trait(self, int number, int trait, int nth) noexcept
    cdef inline int abilities_with(self, int number, int trait) noexcept nogil
    cdef bint is_all_decisions(self, int index) noexcept
    @cython.locals(is_free=bint)
    cdef bint offers_sure_option(self, int index) noexcept
    @cython.locals(gives_something=bint)
    cdef bint needs_only_payment(self, int index) noexcept
    cdef inline int first_tech_in(self, unsigned int spaces) noexcept nogil
