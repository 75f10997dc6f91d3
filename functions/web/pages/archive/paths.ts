export const archivePath = "/archive";
