% Added to dags.lp for a question about holding a set fixed, where a probe would be too large.

% A Bayes ball, named k. It starts at source(k, X), and bounces at most n times off nodes that are
% held(k, Z). N counts the bounces.
#program ball(k, n).
#defined held/2. #defined barred/3.
rises(k, 0, X) :- source(k, X).
rises(k, N, V) :- rises(k, N, W), arrow(V, W), not held(k, V).
rises(k, N + 1, V) :- enters(k, N, V), held(k, V), N < n.
falls(k, N, V) :- rises(k, N, V), not held(k, V).
falls(k, N, V) :- enters(k, N, V), not held(k, V).
enters(k, N, W) :- falls(k, N, V), arrow(V, W), not barred(k, V, W).
enters(k, N, W) :- rises(k, N, V), link(V, W).
meets(k, V) :- falls(k, _, V).

#program holding(k, z).
held(k, z).

#program separates(a, b, k).
source(k, a).
holds(separates(k), a, b) :- not meets(k, b).

% The ball may not start along a causal path, and nothing that comes from such a path may be held.
#program adjusts(a, b, k).
source(k, a).
barred(k, a, b).
barred(k, a, V) :- cause(V, b).
causal(k, V) :- cause(a, V), barred(k, a, V).
spoilt(k) :- held(k, V), causal(k, V).
spoilt(k) :- held(k, Z), causal(k, V), cause(V, Z).
holds(adjusts(k), a, b) :- not meets(k, b), not spoilt(k).
