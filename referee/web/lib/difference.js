// Rebuilds a view from the one before it.

/** @typedef {null | [unknown] | { [key: string]: Difference }} Difference No change, a new value, or changed parts. */

/**
 * The changed value. It shares its other parts with `old`, which stays as it is.
 * @param {unknown} old
 * @param {Difference} difference
 * @returns {unknown}
 */
export function changed(old, difference) {
  if (difference === null) return old;
  if (Array.isArray(difference)) return difference[0];
  const whole = /** @type {Record<string, unknown>} */ (old);
  const parts = Object.fromEntries(Object.entries(difference).map(([key, part]) => [key, changed(whole[key], part)]));
  return Array.isArray(old) ? Object.assign([...old], parts) : { ...whole, ...parts };
}
