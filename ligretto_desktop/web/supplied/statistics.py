"""As much of Python's `statistics` as a tournament's margins use."""


def fmean(values: list[float]) -> float:
    return sum(values) / len(values)


def stdev(values: list[float]) -> float:
    mean = fmean(values)
    return (sum((each - mean) ** 2 for each in values) / (len(values) - 1)) ** 0.5
