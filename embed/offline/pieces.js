/**
 * Whether a file of the site is a piece of a catalog. There are thousands, so only those that were used are kept.
 * @param {string} name
 */
export const isPiece = (name) => /^catalog\/[^/]+\/.+\/bundle\.json$/.test(name);

/**
 * Whether a file is one that only a build writes. A deployment may edit any other.
 * @param {string} name
 */
export const isBuilt = (name) => /(\.wasm|\.js|designer\.css|bundle\.json)$/.test(name);
