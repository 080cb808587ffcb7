cdef inline void owe(
    State s, int kind, int seat, int subject, int coins, int points, int workers
) noexcept nogil
@cython.locals(limit=int)
cdef inline void apply_sums(State s, int seat) noexcept nogil
cdef void collect_demands(State s) noexcept nogil
cdef void apply_tokens(State s, int seat) noexcept nogil
cdef void apply_the_rest(State s) noexcept nogil
cdef inline void settle(State s, int seat) noexcept nogil
cdef void settle_everyone(State s) noexcept nogil
cdef inline void gain(State s, int kind, int seat, int subject, int coins, int workers) noexcept nogil
cdef inline void pay(State s, int seat, int kind, int index, int coins, int workers) noexcept nogil
cdef inline void deduct(State s, int seat, int index, int coins, int workers) noexcept nogil
@cython.locals(excess=int)
cdef void note_clamping(State s, int seat, int coins, int points, int workers) noexcept nogil
