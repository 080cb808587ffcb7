@cython.locals(is_wanted=bint, is_open_to_it=bint)
cdef void offer_effect(State s, MoveList moves, int index, int row, int owed) noexcept nogil
cdef inline bint passes_rules_1(State s, MoveList moves, int index) noexcept nogil
cdef bint can_be_had(State s, MoveList moves, int index, int owed) noexcept nogil
@cython.locals(is_first=bint)
cdef bint is_first_use(State s, int nth) noexcept nogil
cdef void offer_slot(State s, MoveList moves, int slot) noexcept nogil
cdef void offer_to_borrow(State s, MoveList moves, int slot) noexcept nogil
cdef void offer_list_to_borrow(State s, MoveList moves, int number) noexcept nogil
cdef void offer_slots_to_borrow(State s, MoveList moves, int which) noexcept nogil
cdef int list_to_copy(State s, int card, int which) noexcept nogil
@cython.locals(copies=int, is_kind=bint, is_theirs=bint)
cdef void offer_cards_to_copy(State s, MoveList moves, int which) noexcept nogil
