cdef State as_mover(State s, int seat)
cpdef list prices_for(State s, int seat, int slot, list targets)
@cython.locals(number=int, slot=int)
cdef dict changed_costs(State s, int seat, list lists)
cpdef list open_actions(State s, int seat)
cpdef object yield_of(State s, int seat, int index)
@cython.locals(number=int, index=int)
cdef dict varying_yields(State s, int seat, list lists)
cdef bint can_vary(State s, int index) noexcept
cdef void pay_what_one_can(State s, int index) noexcept
