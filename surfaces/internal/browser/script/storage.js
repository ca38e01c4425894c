// What an origin keeps in the browser.

const STORES = ['localStorage', 'sessionStorage'];

// storage is null in a sandboxed document, which may keep nothing.
function storage() {
  if (window.origin === 'null') return null;
  const items = (store) => Object.keys(store).sort().map((name) => ({ name, value: store.getItem(name) }));
  return { origin: location.origin, ...Object.fromEntries(STORES.map((name) => [name, items(window[name])])) };
}

function seedStorage(origins) {
  const kept = origins.find(({ origin }) => origin === window.origin);
  if (!kept || window !== window.top) return;
  for (const store of STORES) {
    window[store].clear();
    for (const { name, value } of kept[store] || []) window[store].setItem(name, value);
  }
}
