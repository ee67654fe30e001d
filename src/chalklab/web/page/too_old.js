// Tells a browser that cannot run the page so. It is in the syntax of 2009, which they all read.
(function () {
  function runs(bytes) {
    return WebAssembly.validate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0].concat(bytes)));
  }
  function paints() {
    var context = document.createElement("canvas").getContext("webgl2");
    var release = context && context.getExtension("WEBGL_lose_context");
    if (release) release.loseContext();
    return context;
  }
  function able() {
    var oneFunction = [1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
    // i32.const 0, i8x16.splat, drop
    var simd = [10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11];
    // try, catch_all, end
    var exceptions = [10, 8, 1, 6, 0, 6, 64, 25, 11, 11];
    return (
      runs(oneFunction.concat(simd)) &&
      runs(oneFunction.concat(exceptions)) &&
      window.Worker &&
      window.BigInt64Array &&
      window.DecompressionStream &&
      window.HTMLDialogElement &&
      window.ResizeObserver &&
      window.structuredClone &&
      window.MathMLElement &&
      paints()
    );
  }
  try {
    if (able()) return;
  } catch (error) {}
  var main = document.getElementsByTagName("main")[0];
  var note = document.createElement("p");
  note.setAttribute("role", "alert");
  note.appendChild(document.createTextNode(document.body.getAttribute("data-too-old")));
  main.appendChild(note);
  main.setAttribute("data-state", "failed");
})();
