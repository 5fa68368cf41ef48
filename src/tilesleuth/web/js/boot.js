// Tells the user why the page does not start. It runs before all else, and in browsers of any age, so it keeps to ES5.
// The texts are in index.html, in every language, and main.js removes them once it has drawn the page.
(function () {
  var root = document.documentElement;
  var trouble = "";

  /** The language in which to speak, as in i18n.js. @param {Element} box */
  function language(box) {
    var wishes = (navigator.languages || [navigator.language]).concat("en");
    try {
      wishes.unshift(JSON.parse(localStorage.getItem("tilesleuth.language") || '""'));
    } catch (_blocked) {
      // Without storage, the browser's own languages decide.
    }
    return wishes
      .map(function (tag) {
        return String(tag).split("-")[0].toLowerCase();
      })
      .filter(function (code) {
        return /^[a-z]+$/.test(code) && box.querySelector("[lang=" + code + "]");
      })[0];
  }

  function explain() {
    var box = document.getElementById("not-started");
    var tooOld = document.getElementById("too-old");
    var notLoaded = document.getElementById("not-loaded");
    if (!box || !tooOld || !notLoaded || document.readyState === "loading") return;
    var wanted = language(box);
    [].forEach.call(box.querySelectorAll("[lang]"), function (/** @type {HTMLElement} */ text) {
      text.style.display = text.lang === wanted ? "" : "none";
    });
    tooOld.hidden = trouble !== "too-old";
    notLoaded.hidden = trouble === "too-old";
    if (trouble) box.className = "certain";
  }

  /** @param {string} kind @param {boolean} isFinal whether main.js should not even try */
  function report(kind, isFinal) {
    if (trouble !== "too-old") trouble = kind;
    if (isFinal) root.setAttribute("data-cannot-start", "");
    explain();
  }

  // These are the last to arrive of the features that the pages cannot do without.
  if (!("hasOwn" in Object && "HTMLDialogElement" in window)) report("too-old", true);

  // Extensions and in-app browsers add scripts of their own, whose errors are no reason to stop.
  window.addEventListener(
    "error",
    function (event) {
      var source = /** @type {{ src?: string, href?: string, rel?: string }} */ (event.target);
      var address = event.filename || source.src || (source.rel === "stylesheet" && source.href) || "";
      if (address.indexOf(location.host + "/static/") < 0) return;
      report(event.error instanceof SyntaxError ? "too-old" : "not-loaded", true);
    },
    true
  );
  window.addEventListener("unhandledrejection", function () {
    report("not-loaded", false);
  });
  document.addEventListener("readystatechange", explain);
})();
