cdef inline void accrue_ability(State s, int seat, int index) noexcept nogil
cdef void accrue_the_rest(State s, int seat, int index, int times) noexcept nogil
cdef inline void accrue_list(State s, int seat, int ability_list, int moment) noexcept nogil
@cython.locals(holders=Bits)
cdef inline void accrue_held(State s, int seat, int moment, int ability_lists) noexcept nogil
cdef void accrue_rivals(State s, int seat, int moment) noexcept nogil
cdef void demand(State s, int seat, int index, int times) noexcept nogil
@cython.locals(watched=int)
cdef inline int watched_moments(State s) noexcept nogil
cdef inline bint is_awaited(State s, int seat, int moment) noexcept nogil
cdef inline void trigger(State s, int seat, int moment) noexcept nogil
cdef void pay_and_gain(State s, int seat, int kind, int index) noexcept nogil
cdef inline void accrue_times(State s, int seat, int index, int times) noexcept nogil
cdef inline bint is_spent_when_accepted(State s, int index) noexcept nogil
