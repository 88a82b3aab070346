// What survives a reload. A browser may refuse to keep it, and the page works all the same.

const VERSION = 1;

export function load(key) {
  try {
    const kept = JSON.parse(localStorage.getItem(`sweepctl.${key}`));
    return kept?.version === VERSION ? kept.value : null;
  } catch {
    return null;
  }
}

/** Returns whether it was kept. */
export function save(key, value) {
  try {
    localStorage.setItem(`sweepctl.${key}`, JSON.stringify({ version: VERSION, value }));
    return true;
  } catch {
    return false;
  }
}
