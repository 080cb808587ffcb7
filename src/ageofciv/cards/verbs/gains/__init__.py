"""The keys of `gain`. A subclass of `Gain` in any module here is one."""
