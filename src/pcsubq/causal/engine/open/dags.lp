% The graphs that fit some statements, as an answer set program for clingo.
%
% Facts:  node(X).
%         unobserved(X).
%         hidden.                     links X ↔ Y are allowed
%         on(S).                      part S is in force (or a choice, when a core is sought)
%         test(S, Q, X, Y, 1 or 0).   S says that X and Y are independent (1) or not, given set Q
%         given(Q, Z).                Z is in set Q; set 0 is empty
%         subset(Q, R).               set Q is R less one node, and is not empty
%         knows(S, R, A, B, 1 or 0).  S says that relation R holds (1) or fails
%
% probe.lp may add one more set, named probe, which chains its treks in a way of its own.
%
% A closed premise comes as its PAG, with no tests:
%         closed.
%         may_arrow(X, Y).  may_link(X, Y).   no other edge is possible; a link has X < Y
%         adjacent(X, Y).                     no observed set separates them; given both ways
%         non_collider(A, K, B).              A – K – B is unshielded, and K causes A or B
%         hub(Y).                             it is worth spelling out that causes chain through Y
%
% Every recursion here follows arrows, which form no cycle, or counts upward, or is kept from
% going round by an #edge. So no atom can support itself, and the solver is run without its costly
% check for that. Keep it so.

#defined unobserved/1. #defined hidden/0. #defined on/1. #defined test/5. #defined given/2.
#defined subset/2. #defined knows/5. #defined closed/0. #defined may_arrow/2.
#defined may_link/2. #defined adjacent/2. #defined non_collider/3.

apart(X, Y; Y, X) :- on(S), test(S, _, X, Y, 1).
{ arrow(X, Y) } :- node(X), node(Y), X != Y, not apart(X, Y), not closed.
{ arrow(X, Y) } :- may_arrow(X, Y).
#edge (X, Y) : arrow(X, Y).

{ linked(X, Y) } :- hidden, node(X), node(Y), X < Y, not apart(X, Y), not closed.
{ linked(X, Y) } :- hidden, may_link(X, Y).
link(X, Y; Y, X) :- linked(X, Y).
latent :- hidden.
latent :- unobserved(_).

cause(X, Y) :- arrow(X, Y).
cause(X, Z) :- cause(X, Y), arrow(Y, Z), X != Z.

% X and Y are d-connected given Q if a chain of treks (A ← … ← V → … → B) joins them, where the
% treks meet at nodes of Q and pass through none. This is Bayes ball, cut at each bounce.
end(Q, X; Q, Y) :- test(_, Q, X, Y, _).
end(Q, Z) :- given(Q, Z).

% A directed path leads from V to T, and none of its nodes before T is in Q.
reach(Q, T, T) :- end(Q, T), not given(Q, T).
reach(0, V, T) :- end(0, T), cause(V, T).
reach(Q, V, T) :- given(Q, T), arrow(V, T), not given(Q, V).
reach(Q, V, T) :- reach(Q, W, T), arrow(V, W), not given(Q, V), V != T, Q != 0.

wanted(Q, X, Y) :- test(_, Q, X, Y, _).
wanted(Q, Z, T) :- given(Q, Z), end(Q, T), Z != T, Q != probe.
trek(Q, A, B) :- wanted(Q, A, B), reach(Q, V, A), reach(Q, V, B).

% The top of a trek may be a link's hidden node, and either side may be that link alone.
side(Q, T, T) :- hidden, end(Q, T).
side(Q, V, T) :- hidden, reach(Q, V, T).
across(Q, W, A) :- wanted(Q, A, _), side(Q, V, A), link(V, W).
trek(Q, A, B) :- wanted(Q, A, B), across(Q, W, A), side(Q, W, B).

% A chain of N treks leads from X to Z, a node of Q.
size(Q, N) :- end(Q, _), Q != probe, N = #count { Z : given(Q, Z) }.
chain(Q, X, Z, 1) :- test(_, Q, X, _, _), given(Q, Z), trek(Q, Z, X).
chain(Q, X, W, N + 1) :- chain(Q, X, Z, N), trek(Q, Z, W), given(Q, W), size(Q, M), N < M.

connected(Q, X, Y) :- test(_, Q, X, Y, _), trek(Q, X, Y).
connected(Q, X, Y) :- test(_, Q, X, Y, _), chain(Q, X, Z, _), trek(Q, Z, Y).

:- on(S), test(S, Q, X, Y, 1), connected(Q, X, Y).
:- on(S), test(S, Q, X, Y, 0), not connected(Q, X, Y).
:- on(S), knows(S, R, A, B, 1), not holds(R, A, B).
:- on(S), knows(S, R, A, B, 0), holds(R, A, B).

% With an arrowhead on each side, K would be a collider that causes an end: an inducing path.
head(K, X) :- closed, arrow(X, K).
head(K, X) :- closed, link(X, K).
:- non_collider(A, K, B), not cause(K, A), not cause(K, B).
:- non_collider(A, K, B), head(K, A), head(K, B).
joined(X, Y; Y, X) :- head(X, Y).

% The next rules are implied. They let what is learnt about one set Q carry over to the others by
% way of `cause`; without them the solver stalls on premises of ten variables.
:- cause(X, Y), cause(Y, X), X < Y.
hub(Y) :- node(Y), not closed.
:- hub(Y), cause(X, Y), cause(Y, Z), not cause(X, Z), X != Z.
:- reach(Q, V, T), not cause(V, T), V != T, Q != 0.
between(V, Z, T) :- given(Q, Z), end(Q, T), cause(V, Z), cause(Z, T).
:- end(Q, T), cause(V, T), not given(Q, V), not reach(Q, V, T), Q != 0,
   not between(V, Z, T) : given(Q, Z).
:- reach(Q, V, W), reach(Q, W, T), not reach(Q, V, T), V != W, W != T, V != T, Q != 0.
:- subset(Q, R), end(Q, T), reach(R, V, T), not reach(Q, V, T), V != T.

holds(direct_cause, A, B) :- knows(_, direct_cause, A, B, _), arrow(A, B).
holds(cause, A, B) :- knows(_, cause, A, B, _), cause(A, B).
holds(link, A, B) :- knows(_, link, A, B, _), link(A, B).

% Each other relation is grounded only for the pairs that it is asked of.

#program mediated(a, b).
holds(mediated, a, b) :- cause(a, K), arrow(K, b).

#program only_indirect(a, b).
holds(only_indirect, a, b) :- cause(a, b), not arrow(a, b).

#program common_child(a, b).
holds(common_child, a, b) :- arrow(a, K), arrow(b, K).

#program common_parent(a, b).
holds(common_parent, a, b) :- arrow(K, a), arrow(K, b).
holds(common_parent, a, b) :- link(a, b).

% A shared ancestor K is not enough: its path to each must avoid the other. That is so just when a
% path from K to one of them, Y, leaves the ancestors of the other, X, by its very first arrow.
#program common_cause(a, b).
fork(a, b, K) :- (X, Y) = (a, b; b, a), cause(K, X), arrow(K, Y), not cause(Y, X).
fork(a, b, K) :- (X, Y) = (a, b; b, a), cause(K, X), arrow(K, V), cause(V, Y), not cause(V, X),
                 V != X, K != Y.
holds(common_cause, a, b) :- fork(a, b, K).
% K may be the hidden node of a link from X, or from one of its ancestors, to V.
hidden_fork(a, b, X, V) :- X = (a; b), link(X, V).
hidden_fork(a, b, X, V) :- X = (a; b), cause(W, X), link(W, V).
holds(common_cause, a, b) :- (X, Y) = (a, b; b, a), hidden_fork(a, b, X, Y), not cause(Y, X).
holds(common_cause, a, b) :- (X, Y) = (a, b; b, a), hidden_fork(a, b, X, V), cause(V, Y),
                             not cause(V, X), V != X.
% Implied, like those above.
:- fork(a, b, K), X = (a; b), not cause(K, X).
:- cause(K, a), cause(K, b), not cause(a, b), not cause(b, a), not holds(common_cause, a, b).
% With no common cause, X would separate Y from each of its own causes.
:- (X, Y) = (a, b; b, a), adjacent(W, Y), cause(W, X), not cause(Y, X), not unobserved(X),
   not holds(common_cause, a, b).

% The same, with every arrow turned round.
#program common_effect(a, b).
join(a, b, K) :- (X, Y) = (a, b; b, a), cause(X, K), arrow(Y, K), not cause(X, Y).
join(a, b, K) :- (X, Y) = (a, b; b, a), cause(X, K), arrow(V, K), cause(Y, V), not cause(X, V),
                 V != X, K != Y.
holds(common_effect, a, b) :- join(a, b, K).
:- join(a, b, K), X = (a; b), not cause(X, K).
:- cause(a, K), cause(b, K), not cause(a, b), not cause(b, a), not holds(common_effect, a, b).

% No observed set separates a and b just if an inducing path joins them: one on which each observed
% node is a collider, and every node causes a or b.
#program inseparable(a, b).
upstream(a, b, V) :- latent, X = (a; b), cause(V, X), V != a, V != b.
leads(a, b, V, W) :- induced(a, b, V), link(V, W), upstream(a, b, W).
leads(a, b, V, W) :- induced(a, b, V), arrow(W, V), unobserved(W).
leads(a, b, V, W) :- induced(a, b, V), arrow(V, W), unobserved(V), upstream(a, b, W).
leads(a, b, a, W) :- arrow(a, W), upstream(a, b, W).
{ takes(a, b, V, W) } :- leads(a, b, V, W).
#edge ((a, b, V), (a, b, W)) : takes(a, b, V, W).
induced(a, b, a).
induced(a, b, W) :- takes(a, b, V, W).
:- leads(a, b, V, W), not induced(a, b, W).
holds(inseparable, a, b) :- arrow(a, b).
holds(inseparable, a, b) :- induced(a, b, V), link(V, b).
holds(inseparable, a, b) :- induced(a, b, V), arrow(b, V).
holds(inseparable, a, b) :- induced(a, b, V), arrow(V, b), unobserved(V).

% The relations whose third variable is named, as k.

#program mediated_by(a, b, k).
holds(mediated_by(k), a, b) :- cause(a, k), cause(k, b).

#program only_indirect_by(a, b, k).
bypass(a, b, k, a).
bypass(a, b, k, W) :- bypass(a, b, k, V), arrow(V, W), W != k, W != a.
holds(only_indirect_by(k), a, b) :- cause(a, k), cause(k, b), not bypass(a, b, k, b).

#program common_child_by(a, b, k).
holds(common_child_by(k), a, b) :- arrow(a, k), arrow(b, k).

#program common_parent_by(a, b, k).
holds(common_parent_by(k), a, b) :- arrow(k, a), arrow(k, b).

% Paths to a and to b share only k unless some other node, C, lies on all of them (Menger's theorem).
#program common_cause_by(a, b, k).
below(a, b, k, C, k) :- node(C), C != k.
below(a, b, k, C, W) :- below(a, b, k, C, V), arrow(V, W), W != C, W != k.
holds(common_cause_by(k), a, b) :- cause(k, a), cause(k, b), not cut_below(a, b, k).
cut_below(a, b, k) :- node(C), C != k, not below(a, b, k, C, a), not below(a, b, k, C, b).

#program common_effect_by(a, b, k).
above(a, b, k, C, k) :- node(C), C != k.
above(a, b, k, C, W) :- above(a, b, k, C, V), arrow(W, V), W != C, W != k.
holds(common_effect_by(k), a, b) :- cause(a, k), cause(b, k), not cut_above(a, b, k).
cut_above(a, b, k) :- node(C), C != k, not above(a, b, k, C, a), not above(a, b, k, C, b).
