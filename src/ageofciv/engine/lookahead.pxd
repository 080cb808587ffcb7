cpdef void forget_deck(State s) noexcept
cpdef bint has_face_down_card(State s) noexcept
cpdef void reveal(State s, int civ) noexcept
cpdef bint is_unseen(State s, int civ) noexcept
cpdef list unseen_civs(State s)
cdef inline int turn_order(State s, int seat) noexcept
cpdef int turns_left(State s, int seat) noexcept
cdef inline unsigned long long join(unsigned long long key, int number) noexcept
@cython.locals(key=cython.ulonglong)
cpdef unsigned long long position_key(State s) noexcept
cdef inline unsigned long long mixed(unsigned long long key, int number) noexcept
@cython.locals(key=cython.ulonglong, placements=cython.ulonglong)
cdef unsigned long long details_key(State s) noexcept
cpdef void hide_cards_since(State s, int drawn) noexcept
@cython.locals(key=cython.ulonglong)
cpdef unsigned long long public_key(State s) noexcept
cpdef void restack_deck(State s, list civs)
