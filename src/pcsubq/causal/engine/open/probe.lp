% Added to dags.lp, with the fact probe(N).

% The probe is one more set, of up to N nodes, which the solver chooses. Every pair is a test of it.
{ given(probe, Z) : node(Z), not unobserved(Z) } N :- probe(N).
size(probe, N) :- probe(N).
test(probe, probe, X, Y, 0) :- probe(_), node(X), node(Y), X <= Y, not unobserved(X),
                               not unobserved(Y).
% Implied: a path that avoids one set avoids another, unless it meets a node that only that one has.
% Without this, the solver would go path by path to see that a test follows from a statement.
other(Q, probe; probe, Q) :- probe(_), end(Q, _), Q != 0, Q != probe.
met(Q, R, V, T) :- other(Q, R), end(Q, T), given(R, Z), not given(Q, Z), Z != T,
                   reach(R, V, Z), reach(Q, Z, T).
:- other(Q, R), end(R, T), reach(Q, V, T), V != T, not given(R, V), not reach(R, V, T),
   not met(Q, R, V, T).

% Whether a set is valid to adjust for, where the probe holds that set and a. Nothing that comes
% from a causal path may be held. No chain of treks may lead from b to a, or to a node of the set
% that a directed path from a comes to first.
#program probe_adjusts(a, b).
onward(a, b, V) :- cause(a, V), cause(V, b).
onward(a, b, b) :- cause(a, b).
biased(a, b) :- onward(a, b, Z), given(probe, Z).
biased(a, b) :- onward(a, b, V), cause(V, Z), given(probe, Z).
biased(a, b) :- chain(probe, b, a, _).
biased(a, b) :- chain(probe, b, Z, _), arrow(a, Z).
biased(a, b) :- chain(probe, b, Z, _), arrow(a, V), reach(probe, V, Z).
