<configuration>
  <property>
    <name>fs.file.impl</name>
    <value>PlainFiles</value>
  </property>
</configuration>
