% The DAGs that fit some statements, as an answer set program for clingo.
%
% Facts:  node(X).
%         on(S).                      sentence S is in force (or a choice, when a core is sought)
%         test(S, Q, X, Y, 1 or 0).   S says that X and Y are independent (1) or not, given set Q
%         given(Q, Z).                Z is in set Q; set 0 is empty
%         linked(S, X, Y).            S says that X and Y are adjacent
%         knows(S, R, A, B, 1 or 0).  S says that relation R holds (1) or fails

#defined on/1. #defined test/5. #defined given/2. #defined linked/3. #defined knows/5.

apart(X, Y; Y, X) :- on(S), test(S, _, X, Y, 1).
{ arrow(X, Y) } :- node(X), node(Y), X != Y, not apart(X, Y).
#edge (X, Y) : arrow(X, Y).

cause(X, Y) :- arrow(X, Y).
cause(X, Z) :- cause(X, Y), arrow(Y, Z), X != Z.

% Bayes ball from X, given Q: V sends the ball up to its parents, or down to its children.
start(Q, X) :- test(_, Q, X, _, _).
up(Q, X, X) :- start(Q, X).
up(Q, X, P) :- up(Q, X, V), arrow(P, V), not given(Q, P).
up(Q, X, C) :- down(Q, X, V), arrow(V, C), given(Q, C).
down(Q, X, V) :- up(Q, X, V), not given(Q, V).
down(Q, X, C) :- down(Q, X, V), arrow(V, C), not given(Q, C).

:- on(S), test(S, Q, X, Y, 1), down(Q, X, Y).
:- on(S), test(S, Q, X, Y, 0), not down(Q, X, Y).
:- on(S), linked(S, X, Y), not arrow(X, Y), not arrow(Y, X).
:- on(S), knows(S, R, A, B, 1), not holds(R, A, B).
:- on(S), knows(S, R, A, B, 0), holds(R, A, B).

% What follows is implied by the above, but the solver would take long to find it out.
:- cause(X, Y), cause(Y, X), X < Y.

#program direct_cause(a, b).
holds(direct_cause, a, b) :- arrow(a, b).

#program cause(a, b).
holds(cause, a, b) :- cause(a, b).

#program mediated(a, b).
holds(mediated, a, b) :- cause(a, K), arrow(K, b).

#program only_indirect(a, b).
holds(only_indirect, a, b) :- cause(a, b), not arrow(a, b).

#program common_child(a, b).
holds(common_child, a, b) :- arrow(a, K), arrow(b, K).

#program common_parent(a, b).
holds(common_parent, a, b) :- arrow(K, a), arrow(K, b).

% A shared descendant or ancestor is not enough: the path to each must avoid the other.
#program common_effect(a, b).
below(a, b, X, K) :- X = (a; b), arrow(X, K), K != a, K != b.
below(a, b, X, K) :- below(a, b, X, V), arrow(V, K), K != a, K != b.
holds(common_effect, a, b) :- below(a, b, a, K), below(a, b, b, K).

#program common_cause(a, b).
above(a, b, X, K) :- X = (a; b), arrow(K, X), K != a, K != b.
above(a, b, X, K) :- above(a, b, X, V), arrow(K, V), K != a, K != b.
holds(common_cause, a, b) :- above(a, b, a, K), above(a, b, b, K).
