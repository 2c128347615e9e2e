import java.io.*;
import java.lang.reflect.Field;
import java.util.*;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.*;

/**
 * Local files for Hadoop and Spark on Windows. Hadoop's own class asks a native program, winutils,
 * about Unix permissions. This one leaves permissions to Windows.
 */
public class PlainFiles extends LocalFileSystem {
    public PlainFiles() throws ReflectiveOperationException {
        super(new Raw());
        // The check of a task's working folders asks too, and no setting replaces it.
        Field checks = DiskValidatorFactory.class.getDeclaredField("INSTANCES");
        checks.setAccessible(true);
        ((Map) checks.get(null)).put(BasicDiskValidator.class, new FolderCheck());
    }

    static class FolderCheck implements DiskValidator {
        public void checkStatus(File folder) throws DiskChecker.DiskErrorException {
            folder.mkdirs();
            if (!folder.isDirectory()) throw new DiskChecker.DiskErrorException("No folder " + folder);
        }
    }

    static class Raw extends RawLocalFileSystem {
        public void setPermission(Path path, FsPermission permission) {}

        public FileStatus getFileStatus(Path path) throws IOException {
            FileStatus known = super.getFileStatus(path);  // it asks only when its owner is wanted
            String owner = UserGroupInformation.getCurrentUser().getShortUserName();
            return new FileStatus(known.getLen(), known.isDirectory(), 1, known.getBlockSize(),
                known.getModificationTime(), 0L, new FsPermission("700"), owner, owner, known.getPath());
        }

        public FileStatus[] listStatus(Path path) throws IOException {
            File folder = pathToFile(path);
            if (!folder.isDirectory()) return new FileStatus[] {getFileStatus(path)};
            String[] names = folder.list();
            if (names == null) throw new IOException("Cannot list " + folder);
            List files = new ArrayList();
            for (String name : names) {
                try {
                    files.add(getFileStatus(new Path(path, new Path(null, null, name))));
                } catch (FileNotFoundException deletedMeanwhile) {
                    continue;
                }
            }
            return (FileStatus[]) files.toArray(new FileStatus[0]);
        }
    }
}
