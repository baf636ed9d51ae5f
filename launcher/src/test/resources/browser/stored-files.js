// Reads what stations have in this site's IndexedDB, as Base64 by file name.
async () => {
  const result = request => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const files = {};
  for (const {name} of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    const transaction = database.transaction(['entries', 'pieces']);
    for (const entry of await result(transaction.objectStore('entries').getAll())) {
      const keys = IDBKeyRange.bound(entry.id * 2 ** 32, (entry.id + 1) * 2 ** 32 - 1);
      const pieces = await result(transaction.objectStore('pieces').getAll(keys));
      const text = pieces.map(piece => Array.from(piece, byte => String.fromCharCode(byte & 255)).join('')).join('');
      if (text.length !== entry.size) throw new Error(`${entry.name} has ${text.length} bytes, and not ${entry.size}`);
      files[entry.name] = btoa(text);
    }
    database.close();
  }
  return files;
}
