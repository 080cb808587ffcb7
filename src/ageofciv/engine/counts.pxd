cdef inline int clamp(int value, int least, int most) noexcept
cdef inline int ones_in(int bits) noexcept
cpdef int shields(State s, int seat) noexcept
cdef inline bint is_weaker(State s, int other, int seat) noexcept
@cython.locals(count=int)
cdef int weaker_rivals(State s, int seat) noexcept
@cython.locals(civs=int, found=int)
cdef int civs_from(State s, int seat, int regions, bint is_by_region) noexcept
@cython.locals(count=int)
cdef int count_of(State s, int seat, int thing) noexcept
@cython.locals(least=int, thing=int)
cdef int sets_of(State s, int seat, int row, int ability_list) noexcept
cdef bint is_neighbour(State s, int seat, int other, int which) noexcept
@cython.locals(total=int, top=int, bottom=int)
cdef int compound_count(State s, int seat, int row, int ability_list) noexcept
cdef inline int count_for(State s, int seat, int count, int ability_list) noexcept
cdef inline int times_paid(State s, int seat, int index) noexcept
cdef int standing(State s, int seat, int count, int ability_list) noexcept
cdef inline bint passes(State s, int seat, int row, int ability_list) noexcept
cdef bint meets_condition(State s, int seat, int index) noexcept
cdef inline bint names_slot(State s, int index, int slot) noexcept
cdef inline bint includes(int statics, int operation) noexcept
cdef inline bint has_static(State s, int seat, int operation) noexcept
cdef inline int static_total(State s, int seat, int operation, int slot) noexcept
@cython.locals(total=int, is_wanted=bint)
cdef int add_up_statics(State s, int seat, int operation, int slot) noexcept
cdef inline bint is_immune(State s, int seat, int peril) noexcept
cpdef int worker_limit(State s, int seat) noexcept
cdef inline void begin_counting(State s) noexcept
cdef inline void end_counting(State s) noexcept
