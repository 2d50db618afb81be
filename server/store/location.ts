export const DEFAULT_LOCATION = ".whittle";
export const IN_MEMORY = ":memory:";

export function isPostgres(location: string): boolean {
  return /^postgres(ql)?:\/\//i.test(location);
}

/** A path as it is; a URL without its user, password and query, which may hold secrets. */
export function describeLocation(location: string): string {
  return location.replace(/^([a-z]+:\/\/)(?:[^?]*@)?([^?#]*).*$/is, "$1$2");
}
