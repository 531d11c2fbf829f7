/** The addresses of screens and of the server's routes. */

/** Part of an address, from names in any script. A mission's id is two names, and empty ones are left out. @param {string[]} names */
export const pathOf = (...names) =>
  names
    .flatMap((name) => name.split("/"))
    .filter(Boolean)
    .map(encodeURIComponent)
    .join("/");

/** The address of a screen. @param {string[]} names */
export const address = (...names) => `#/${pathOf(...names)}`;
