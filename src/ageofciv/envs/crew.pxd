cdef void wait_briefly_for(Lock lock) noexcept nogil

@cython.final
cdef class Share:
    cdef Py_ssize_t block, first, end
    cdef Lock lock

    cdef void offer(self, Py_ssize_t rows) noexcept nogil
    @cython.locals(first=Py_ssize_t, size=Py_ssize_t)
    cdef bint do_block(self, Stepper stepper, bint is_from_end) noexcept nogil

@cython.final
cdef class Helper:
    cdef Share share
    cdef Stepper stepper
    cdef bint is_dismissed
    cdef Lock call, report

    cdef void wait(self) noexcept

@cython.final
cdef class Crew:
    cdef Share share
    cdef Stepper stepper
    cdef int stretch, called
    cdef readonly list helpers

    @cython.locals(helper=Helper)
    cpdef void start(self)
    @cython.locals(blocks=int)
    cpdef bint work(self)
    @cython.locals(helper=Helper, has_waiting=bint)
    cpdef bint stop(self)
