"""Whether some "one of these marks is true" claims can all hold under the rules."""


def satisfiable(rules, claims):
    if not claims:
        return True
    tightest = min(claims, key=len)
    for mark in tightest:
        if satisfiable(rules, assume(rules, claims, mark)):
            return True
        claims = [claim - {mark} for claim in claims]
    return False


def assume(rules, claims, mark):
    return [frozenset(m for m in claim if not rules.clash(m, mark)) for claim in claims if mark not in claim]


def refutes(rules, claims, mark):
    return not satisfiable(rules, [frozenset([mark]), *claims])


def forces(rules, claims, mark):
    cell, digit = mark
    return not satisfiable(rules, [frozenset((cell, other) for other in rules.digits - {digit}), *claims])
