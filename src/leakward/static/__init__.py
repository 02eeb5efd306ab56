"""Source code: a front end lowers it to ``ir``, the ``engine`` follows values, and a rule family labels them."""
