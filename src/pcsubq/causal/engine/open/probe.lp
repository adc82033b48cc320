% Added to dags.lp.
#program base.

% The probe is one more set, which the solver chooses. Every pair is a test of it.
{ given(probe, Z) : node(Z), not unobserved(Z) }.
end(probe, X) :- node(X), not unobserved(X).
wanted(probe, X, Y) :- end(probe, X), end(probe, Y), X < Y.

% A chain of treks joins X and Y, and they meet only at nodes below K (Warshall, 1962).
joins(0, X, Y) :- trek(probe, X, Y).
joins(K + 1, X, Y) :- joins(K, X, Y), node(K).
joins(K + 1, X, Y) :- given(probe, K), pivot(K, X), pivot(K, Y), X < Y.
pivot(K, X) :- joins(K, X, K).
pivot(K, X) :- joins(K, K, X).
tied(X, Y; Y, X) :- joins(K, X, Y), not node(K).

% Implied: a path that avoids one set avoids another, unless it meets a node that only that one has.
% Without this, the solver would go path by path to see that a test follows from a statement.
% A dependence supplies paths, and an independence forbids them, so each needs only one direction.
other(Q, probe) :- test(_, Q, _, _, 0), Q != 0.
other(probe, Q) :- test(_, Q, _, _, 1), Q != 0.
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
biased(a, b) :- tied(b, a).
biased(a, b) :- tied(b, Z), given(probe, Z), arrow(a, Z).
biased(a, b) :- tied(b, Z), given(probe, Z), arrow(a, V), reach(probe, V, Z).
