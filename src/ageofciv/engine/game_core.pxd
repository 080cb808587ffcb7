@cython.final
cdef class MoveCodec:
    cdef object words, parse, refuse
    cdef dict codes
    cdef list recent_words
    cdef long long recent_codes[CACHED_MOVES]
    @cython.locals(place=cython.uint)
    cdef inline object word_for(self, unsigned int code)

cdef class GameCore:
    cdef readonly object _setup
    cdef MoveCodec _codec
    cdef readonly State _state
    cdef readonly list _moves

    cpdef void _start(self, object setup, MoveCodec codec, State state)
    cpdef list legal_moves(self)
    @cython.locals(twin=GameCore)
    cpdef GameCore copy(self)
