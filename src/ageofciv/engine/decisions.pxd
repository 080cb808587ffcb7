cpdef list pending_decisions(State s, int seat)
cdef bint is_open_offer(State s, int seat, int index) noexcept nogil
cdef void drop_decision(State s, int seat, int nth) noexcept nogil
cdef void decide(State s, int move) noexcept nogil
cdef void accrue_option(State s, int seat, int index, int option, int times) noexcept nogil
cdef void take_slot(State s, int index, int operation, int slot) noexcept nogil
cdef void take_card(State s, int index, int row, int card) noexcept nogil
