<configuration>
  <!-- By default a driver looks at its job only every five seconds. -->
  <property>
    <name>mapreduce.client.completion.pollinterval</name>
    <value>20</value>
  </property>
  <property>
    <name>mapreduce.client.progressmonitor.pollinterval</name>
    <value>100</value>
  </property>
  <!-- Keep Hadoop's working files in the JVM's scratch folder. -->
  <property>
    <name>hadoop.tmp.dir</name>
    <value>${java.io.tmpdir}/hadoop</value>
  </property>
  <property>
    <name>mapreduce.jobtracker.staging.root.dir</name>
    <value>${hadoop.tmp.dir}/staging</value>
  </property>
</configuration>
