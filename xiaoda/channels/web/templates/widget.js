// Xiaoda's chat widget. This tag only loads the modules, with the shop's settings.
(() => {
  if (window.Xiaoda) return;
  const tag = document.currentScript;
  const base = new URL(".", tag.src).href;
  const options = { ...{{ widget | tojson }}, ...tag.dataset, base };
  const widget = import(`${base}chat/static/widget.js`).then((module) => module.mount(options));
  widget.catch((error) => {
    console.error(`Xiaoda did not load. Is ${location.origin} among its allowed_origins?`, error);
  });
  window.Xiaoda = {
    open: () => widget.then((it) => it.open()),
    close: () => widget.then((it) => it.close()),
    identify: (customerToken) => widget.then((it) => it.identify(customerToken)),
  };
})();
