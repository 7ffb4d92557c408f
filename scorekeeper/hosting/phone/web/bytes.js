// Large runs of bytes, on a phone with little memory.

export const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());

/** Give the memory back now, and not when it is next collected. The bytes are then empty. */
export const free = ({ buffer }) => void structuredClone(buffer, { transfer: [buffer] });
