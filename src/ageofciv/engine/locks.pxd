cdef extern from "pythread.h":
    ctypedef void* Lock "PyThread_type_lock"
    Lock new_lock "PyThread_allocate_lock"() noexcept nogil
    void free_lock "PyThread_free_lock"(Lock lock) noexcept nogil
    bint acquire_lock "PyThread_acquire_lock"(Lock lock, bint waits) noexcept nogil
    void release_lock "PyThread_release_lock"(Lock lock) noexcept nogil
