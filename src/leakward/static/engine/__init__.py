"""The data-flow engine: an abstract interpreter over the IR.

Each function is run once with its parameters as symbolic inputs, which gives a summary that calls to it then use.
A call is run in place instead where the caller knows something that the summary had to leave open, such as which
function a callback is. Rules that need the order of events run a program whole instead: see ``whole``.
Every limit counts steps or sizes, never time.
"""
