// Runs before a page of the fault campaign. Its store is full at some writes, it dies at another, and its clock can be set.
({fullAt, fullFor, killAt, commits}) => {
  const fate = (window.fate = {writes: 0, failedWrites: 0, dead: false, aheadMs: 0});

  const begin = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (stores, mode, options) {
    const transaction = begin.call(this, stores, mode, options);
    if (mode !== 'readwrite') return transaction;
    const write = fate.writes++;
    const full = fullAt >= 0 && write >= fullAt && write < fullAt + fullFor;
    const lost = fate.dead || (write === killAt && !commits);
    fate.dead ||= write === killAt;
    fate.failedWrites += full && !fate.dead ? 1 : 0;
    if (full || lost) queueMicrotask(() => transaction.abort());
    if (fate.dead) ['oncomplete', 'onabort'].forEach(name => Object.defineProperty(transaction, name, {set() {}}));
    return transaction;
  };

  const send = fetch;
  window.fetch = (...request) => (fate.dead ? new Promise(() => {}) : send(...request));

  // The journals are the campaign's evidence, and a restore needs them.
  IDBFactory.prototype.deleteDatabase = () => {};

  const RealDate = Date;
  window.Date = class extends RealDate {
    constructor(...given) {
      super(...(given.length > 0 ? given : [Date.now()]));
    }

    static now() {
      return RealDate.now() + fate.aheadMs;
    }
  };
}
