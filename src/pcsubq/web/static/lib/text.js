// Spans count code points, as the server's do. A JavaScript string counts UTF-16 units, in which
// an emoji is two, so a text is spread into an array before it is cut.

export const lengthOf = (text) => [...text].length;

export const overlap = ([start, end], [otherStart, otherEnd]) => start < otherEnd && otherStart < end;

export function replaced(text, [start, end], words) {
  const characters = [...text];
  return characters.slice(0, start).join("") + words + characters.slice(end).join("");
}

/**
 * For one edit, a function from a span in the old text to that in the new, or to null if the edit
 * touched it. `caret` is where the edit ends in the new text, which tells two like sentences apart.
 */
export function follower(before, after, caret = 0) {
  const [old, now] = [[...before], [...after]];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  // Where the unchanged head and tail overlap, the edit could be anywhere in the overlap.
  tail = Math.min(tail, Math.max(now.length - caret, shorter - head));
  head = Math.min(head, shorter - tail);
  const growth = now.length - old.length;
  return ([start, end]) => {
    if (end <= head) return [start, end];
    return start >= old.length - tail ? [start + growth, end + growth] : null;
  };
}
