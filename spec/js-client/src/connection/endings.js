// connection.md, "Messages": the ways in which a connection ends, beside a Fault.

/** TEXT-1. @param {string} untrusted */
const printable = (untrusted) => untrusted.replace(/[^ -~]/g, '?');

/** The connection is over, and nothing more is to be said on it. */
export class Lost extends Error {}

/** The other side has sent `bye`. */
export class Goodbye extends Lost {
  /** @param {{reason: string, detail: string}} bye */
  constructor({ reason, detail }) {
    super(printable(`bye: ${reason} ${detail}`));
    this.reason = reason;
  }
}

/** A host has sent `refuse`. */
export class Refusal extends Lost {
  /** @param {string} reason */
  constructor(reason) {
    super(printable(`the host refused: ${reason}`));
    this.reason = reason;
  }
}

/** This side ends the connection, with this `bye`. */
export class Parting extends Error {
  /** @param {string} reason */
  constructor(reason, detail = '') {
    super(`${reason} ${detail}`);
    this.reason = reason;
    this.detail = detail;
  }
}
