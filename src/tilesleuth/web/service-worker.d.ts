/** The version that a worker keeps, and the files in it. */
declare const RELEASE: { version: string; files: string[] };
