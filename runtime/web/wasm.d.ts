/** librigpack as WebAssembly, in Base64. */
declare const code: string;
export default code;
