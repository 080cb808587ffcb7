cdef State as_mover(State s, int seat)
cpdef int price_for(State s, int seat, int slot, int target)
cpdef list open_actions(State s, int seat)
cpdef object yield_of(State s, int seat, int index)
cpdef tuple slot_cost(State s, int seat, int slot)
cdef void pay_what_one_can(State s, int index) noexcept
