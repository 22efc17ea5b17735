def cause_of(case):
    return None
