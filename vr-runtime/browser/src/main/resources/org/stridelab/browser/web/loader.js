// Starts the build of the station that this browser can run: WebAssembly, or else JavaScript.

const BROWSERS = 'It runs in Meta Quest Browser, Pico Browser and Wolvic, and in Chrome, Edge, Firefox and Safari from 2023 on.';
const NEEDS = {BigInt64Array: '64-bit numbers', WebGL2RenderingContext: 'WebGL 2', OffscreenCanvas: 'off-screen canvases'};

// A module with a struct type and a try_table: TeaVM needs garbage collection and the final form of exceptions.
const PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 2, 95, 0, 96, 0, 0, 3, 2, 1, 1, 10, 8, 1, 6, 0, 31, 64, 0, 11, 11];

const state = document.documentElement.dataset;

function beside(name) {
  return new URL(name, import.meta.url).href;
}

function fail(sentence) {
  state.station = 'failed';
  const trouble = document.getElementById('trouble') || document.body.appendChild(document.createElement('p'));
  trouble.setAttribute('role', 'alert');
  trouble.textContent = sentence;
  trouble.hidden = false;
}

function runsWasm() {
  return new URLSearchParams(location.search).get('build') !== 'js'
    && typeof WebAssembly === 'object' && WebAssembly.validate(new Uint8Array(PROBE));
}

async function program() {
  state.build = runsWasm() ? 'wasm' : 'js';
  if (state.build === 'js') {
    return import(beside('station.js'));
  }
  const runtime = await import(beside('wasm-runtime.js'));
  return (await runtime.load(beside('station.wasm'))).exports;
}

const lacking = Object.keys(NEEDS).filter(name => !(name in window));
if (lacking.length > 0) {
  fail(`This browser cannot run the study, since it lacks ${lacking.map(name => NEEDS[name]).join(' and ')}. ${BROWSERS}`);
} else {
  state.station = 'loading';
  addEventListener('stationfailed', event => fail(`The program has stopped. Reload this page to go on. (${event.detail})`));
  program().then(loaded => {
    state.station = 'running';
    loaded.main([]);
  }).catch(error => {
    console.error(error);
    fail(`The program could not be loaded. Check the connection, and reload this page. ${BROWSERS}`);
  });
}
