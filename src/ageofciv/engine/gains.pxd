cdef inline void count_ability(State s, int seat, int index) noexcept
cdef void count_the_rest(State s, int seat, int index, int times) noexcept
cdef inline void count_list(State s, int seat, int ability_list, int moment) noexcept
cdef inline void count_held(State s, int seat, int moment, int ability_lists) noexcept
cdef void count_rivals(State s, int seat, int moment) noexcept
cdef void demand(State s, int seat, int index, int times) noexcept
cdef inline bint is_awaited(State s, int seat, int moment) noexcept
cdef inline void trigger(State s, int seat, int moment) noexcept
cdef void pay_and_gain(State s, int seat, int kind, int index) noexcept
cdef inline void count_times(State s, int seat, int index, int times) noexcept
cdef inline bint is_spent_when_accepted(State s, int index) noexcept
