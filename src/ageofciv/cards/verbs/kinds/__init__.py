"""The kinds of ability. A subclass of `Ability` in any module here is one."""
