// Runs before the program, in syntax that old browsers can parse, and stops with a plain message in one that
// lacks what the program uses.
(() => {
  // A module with one function that returns a 128-bit vector.
  const simd = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
  ];
  const able =
    window.WebAssembly &&
    WebAssembly.validate(new Uint8Array(simd)) &&
    window.CompressionStream &&
    [].toSorted;
  if (able) return;
  document.body.setAttribute('data-state', 'error');
  document.body.innerHTML =
    '<main style="max-width:36em;margin:3em auto;padding:1em"><h1>This browser cannot run biscm</h1>' +
    '<p>It is too old, or has WebAssembly turned off. Please use a current Chrome, Edge, Firefox or Safari.</p></main>';
  window.stop();
})();
